import { LockKeyhole, Plus, UserPlus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Role, roles } from '../../core/circles/roles.ts';
import type { Hold } from '../../core/guardianship/holds.ts';
import { api, ask } from '../backend/client.ts';
import { useAction, useProject, useProjectQuery } from '../backend/queries.ts';
import { day, today } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { FormDialog } from '../parts/FormDialog.tsx';
import { Select } from '../parts/fields.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { AddPersonDialog, NewCircleDialog, NewKeyDialog, RemoveMemberDialog } from './CircleDialogs.tsx';
import { ChangePassphraseDialog } from './passphrases.tsx';
import { useMay } from './places.tsx';

type Member = { name: string; role: Role };

export function Circles() {
  const { t } = useTranslation();
  const { circles, people, person, role, lockedCircles, faults } = useProject();
  const details = useProjectQuery(['circles'], () => ask(api.circles.$get())).data;
  const [dialog, show] = useState<ReactNode>();
  const onClose = () => show(undefined);
  const setRole = useAction(({ id, ...json }: Member & { id?: string }) =>
    id ? ask(api.circles[':id'].members.$put({ param: { id }, json })) : ask(api.people.$put({ json })),
  );
  const mayMake = useMay('worker') && (person || !people.length);
  return (
    <>
      <p className="lead">{t('circle.text')}</p>
      {faults.map((message) => (
        <Trouble key={message} error={{ message }} />
      ))}
      <div className="actions">
        {mayMake ? (
          <Button
            tone="primary"
            icon={Plus}
            label={t('circle.new')}
            onClick={() => show(<NewCircleDialog onClose={onClose} />)}
          />
        ) : (
          !person && <p>{t('circle.signIn')}</p>
        )}
        {lockedCircles > 0 && <span className="chip circle">{t('circle.locked', { number: lockedCircles })}</span>}
      </div>
      {circles.map((circle) => {
        const { members = [], holds = [] } = details?.find(({ id }) => id === circle.id) ?? {};
        const keeps = circle.role === 'keeper';
        return (
          <section key={circle.id} className="card">
            <h2>
              <LockKeyhole /> <bdi>{circle.name}</bdi>
            </h2>
            <Members
              members={members}
              onRole={keeps ? (member) => setRole.mutate({ ...member, id: circle.id }) : undefined}
              onRemove={keeps ? (name) => show(<RemoveMemberDialog {...{ circle, name, onClose }} />) : undefined}
            />
            {holds.map((hold) => (
              <HoldRow key={hold.speaker} hold={hold} />
            ))}
            {keeps && (
              <div className="actions">
                <Button
                  icon={UserPlus}
                  label={t('circle.add')}
                  onClick={() => show(<AddPersonDialog {...{ circle, onClose }} />)}
                />
                <Button
                  tone="quiet"
                  label={t('recovery.new')}
                  onClick={() => show(<NewKeyDialog {...{ circle, onClose }} />)}
                />
              </div>
            )}
          </section>
        );
      })}
      {person && (
        <section className="card">
          <h2>{t('circle.people')}</h2>
          <p>{t('circle.peopleText')}</p>
          <Members members={people} onRole={role === 'keeper' ? setRole.mutate : undefined} />
          <div className="actions">
            {role === 'keeper' && (
              <Button
                icon={UserPlus}
                label={t('circle.addPerson')}
                onClick={() => show(<AddPersonDialog onClose={onClose} />)}
              />
            )}
            <Button
              tone="quiet"
              label={t('lock.change')}
              onClick={() => show(<ChangePassphraseDialog onClose={onClose} />)}
            />
          </div>
        </section>
      )}
      {dialog}
    </>
  );
}

function Members({
  members,
  onRole,
  onRemove,
}: {
  members: Member[];
  onRole?(member: Member): void;
  onRemove?(name: string): void;
}) {
  const { t } = useTranslation();
  return (
    <ul className="rows">
      {members.map(({ name, role }) => (
        <li key={name}>
          <bdi className="grows">{name}</bdi>
          {onRole ? (
            <Select
              unlabelled
              label={t('circle.roleOf', { name })}
              value={role}
              onChange={(own) => onRole({ name, role: own })}
              options={roles.map((own) => [own, t(`role.${own}`)])}
            />
          ) : (
            t(`role.${role}`)
          )}
          {onRemove && <Button bare icon={X} label={t('circle.remove', { name })} onClick={() => onRemove(name)} />}
        </li>
      ))}
    </ul>
  );
}

function HoldRow({ hold: { speaker, until } }: { hold: Hold }) {
  const { t } = useTranslation();
  const [lifting, setLifting] = useState(false);
  const due = until && until <= today();
  return (
    <div className="notice">
      <p className="grows">
        {t('hold.on', { name: speaker })} {until && t(due ? 'hold.due' : 'hold.remind', { date: day(until) })}
      </p>
      <Button small label={t('hold.lift')} onClick={() => setLifting(true)} />
      {lifting && (
        <FormDialog
          title={t('hold.lift')}
          submit={t('hold.lift')}
          run={() => ask(api.holds.lift.$post({ json: { speaker } }))}
          onClose={() => setLifting(false)}
        >
          <p>{t('hold.liftText')}</p>
        </FormDialog>
      )}
    </div>
  );
}
