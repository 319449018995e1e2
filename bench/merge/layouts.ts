// Invented layouts of two kinds of register: the language, then `header=field` for each column. Names in lower case
// are those that Dredge guesses where a list has no headers. `ref`, `title` and `date` are the three main fields.

export const PLANNING = `
en title=title; url=url; description=place; ref_no=ref; received=date; validated=valid; status=status
en Reference=ref; Location=place; Proposal=title; Date Valid=date; Decision=outcome
en App No=ref; Site Address=place; Description of Development=title; Registered=date; Ward=area; Case Officer=officer
en Application Number=ref; Development Description=title; Site=place; Status=status; Date Registered=date; Decision=outcome
en File Number=ref; Application Status=status; Decision Due Date=due; Decision Date=decided; Received Date=date; Applicant Name=party; Development Address=place; Development Description=title
en DA Number=ref; Lodged=date; Property=place; Details=title; Applicant=party; Estimated Cost=cost
en Show=url; Number=ref; Submitted=date; Particulars=title
en Application Link=ref; Lodgement Date=date; Description=title; Group=type; Stage=status; Formatted Address=place
en Date=date; Record Number=ref; Record Type=type; Project Name=title; Address=place; Status=status; Expiration Date=due
en Permit #=ref; Issued=decided; Applied=date; Work Description=title; Contractor=party; Valuation=cost; Parcel=parcel
en Case=ref; Filed=date; Request=title; Petitioner=party; Hearing=due; Planner=officer
en APN=parcel; Project No.=ref; Scope of Work=title; Intake=date; Situs=place
en Consent ID=ref; Activity=title; Lodged on=date; Suburb=area; Submissions close=due
en Our Ref=ref; PP Ref=other; Nature of works=title; Premises=place; Date of receipt=date; Parish=area
en title=ref; url=url; text=place; description=title; date=date
en title=place; url=url; text=ref; description=title; date=date; text_2=status
en #=row; Folder=ref; Purpose=title; In Date=date; Folder Status=status
en CASEREF=ref; PROPOSAL=title; LOCADDRESS=place; DATEAPRECV=date; DATEDECISN=decided; DCSTAT=status
en appId=ref; summary=title; siteAddress=place; createdAt=date; updatedAt=decided; lat=lat
en Planning ref=ref; Comments until=due; Advertised=date; What is proposed=title; Where=place
de Aktenzeichen=ref; Bauvorhaben=title; Lage=place; Eingang=date; Stand=status
de Az.=ref; Vorhaben=title; Bauherrschaft=party; Gemarkung=area; Flurstück=parcel; Antragsdatum=date
de Baugesuch-Nr.=ref; Gesuchsteller=party; Projekt=title; Standort=place; Auflage von=date; Auflage bis=due
de Geschäftszahl=ref; Gegenstand=title; Kundmachung=date; Verhandlung am=due
de title=title; url=url; date=date; text=ref; text_2=area
fr N° de dossier=ref; Date de dépôt=date; Demandeur=party; Adresse du terrain=place; Nature des travaux=title; Décision=outcome
fr Dossier=ref; Déposé le=date; Pétitionnaire=party; Projet=title; Surface=lat; Affiché le=decided
fr No CAMAC=ref; Commune=area; Description de l'ouvrage=title; Enquête du=date; au=due
es Expediente=ref; Fecha de solicitud=date; Emplazamiento=place; Actuación=title; Estado=status
es Nº Licencia=ref; Promotor=party; Descripción de la obra=title; Presupuesto=cost; F. Entrada=date; F. Concesión=decided
es Radicado=ref; Modalidad=type; Objeto=title; Dirección=place; Fecha radicación=date
pt Processo=ref; Requerente=party; Local da obra=place; Assunto=title; Data de entrada=date; Situação=status
pt Alvará=ref; Protocolado em=date; Finalidade=title; Bairro=area; Responsável técnico=officer
it Pratica=ref; Protocollo=other; Presentata il=date; Richiedente=party; Intervento=title; Ubicazione=place
it N.=row; Numero istanza=ref; Oggetto=title; Data presentazione=date; Esito=outcome
nl Zaaknummer=ref; Omschrijving=title; Locatie=place; Ontvangen=date; Status=status
nl Kenmerk=ref; Activiteit=title; Aanvraagdatum=date; Reageren tot=due
sv Diarienummer=ref; Ärendemening=title; Fastighet=parcel; Inkom=date; Handläggare=officer
sv Dnr=ref; Åtgärd=title; Registrerat=date; Beslutsdatum=decided
no Saksnr=ref; Sakstittel=title; Gnr/Bnr=parcel; Saksdato=date; Saksbehandler=officer
fi Lupatunnus=ref; Toimenpide=title; Osoite=place; Vireilletulo=date; Päätöspäivä=decided
pl Lp.=row; Znak sprawy=ref; Data wpływu=date; Inwestor=party; Nazwa zamierzenia budowlanego=title; Adres inwestycji=place
pl Nr wniosku=ref; Inwestycja=title; Data złożenia=date; Stan sprawy=status
cs Číslo jednací=ref; Název stavby=title; Vyvěšeno=date; Sejmuto=due; Stavebník=party
ru № п/п=row; Номер разрешения=ref; Застройщик=party; Наименование объекта=title; Адрес объекта=place; Дата выдачи=date; Срок действия=due
el Α/Α=row; Αρ. Πρωτοκόλλου=ref; Τίτλος έργου=title; Ημ/νία υποβολής=date; Δήμος=area
tr Ruhsat No=ref; İşin Adı=title; Başvuru Tarihi=date; Mahalle=area; Ada/Parsel=parcel
ja 受付番号=ref; 受付年月日=date; 建築主=party; 工事名称=title; 建築場所=place
zh 序号=row; 许可证号=ref; 建设单位=party; 项目名称=title; 建设位置=place; 发证日期=date
id No=row; Nomor Izin=ref; Pemohon=party; Kegiatan=title; Lokasi=place; Tgl Masuk=date`;

export const LAWS = `
en File #=ref; Type=type; Status=status; File Created=date; Final Action=decided; Title=title
en Ordinance=ref; Adopted=date; Caption=title; Effective=due
en Bill=ref; Short Title=title; Sponsor=party; Introduced=date; Last Action=status; Last Action Date=decided
en By-law No.=ref; Subject=title; Passed=date; Repealed by=other
en Measure=ref; Relating to=title; Author=party; Current location=status; First reading=date
en Res. No=ref; Meeting Date=date; Synopsis=title; Vote=outcome
en Council File=ref; Date Received=date; Expiration=due; Title=title; Mover=party; District=area
en Chapter=ref; Name of Act=title; Assent=date; In force=due
en Local Law=ref; Year=year; Description=title; Enacted=date
en title=title; url=url; text=ref; date=date
en title=ref; url=url; description=title; date=date; text=status
en title=ref; url=url; text=title; text_2=party; date=date; date_2=decided
en Citation=ref; Long title=title; Made=date; Laid=decided; Department=officer
en Doc ID=other; Legislation Number=ref; Summary=title; Agenda Date=date; Committee=officer
en matterId=other; matterFile=ref; matterName=title; matterIntroDate=date; matterStatusName=status
pt title=ref; url=url; ementa=title; apresentacao=date; autor=party; localizacao_atual=status
pt Tipo=type; Número=ref; Ano=year; Ementa=title; Data=date
pt Norma=ref; Súmula=title; Sancionada em=date; Publicação=decided; Situação=status
pt Lei=ref; Assunto=title; Data da Lei=date; Autoria=party; Arquivo=url
pt Proposição=ref; Protocolo=other; Ementa=title; Entrada=date; Vereador=party
es Ordenanza=ref; Sanción=date; Promulgación=decided; Extracto=title
es Nº=ref; Tema=title; Fecha=date; Boletín=other
es Acuerdo=ref; Epígrafe=title; Fecha de expedición=date; Vigencia=status
es Iniciativa=title; Clave=ref; Presentada por=party; Sesión=date; Turno=officer
es Decreto=ref; Materia=title; Dictado el=date; Descargar=url
de Vorlage=ref; Betreff=title; Vorlagenart=type; Datum=date; Federführend=officer
de Drucksache=ref; Initiator=party; Titel=title; Eingereicht=date; Abschluss=decided
de SR-Nr.=ref; Erlass=title; Vom=date; In Kraft seit=due
de Ordnungsziffer=ref; Satzung=title; Beschlossen am=date; Letzte Änderung=decided
fr N° d'acte=ref; Objet=title; Séance du=date; Matière=type; Télétransmis le=decided
fr Règlement=ref; Intitulé=title; Adoption=date; Entrée en vigueur=due
fr Arrêté=ref; Libellé=title; Signé le=date; Service=officer
it Numero=ref; Data atto=date; Oggetto=title; Organo=officer; Esecutiva dal=due
it Reg. Gen.=ref; Tipo atto=type; Oggetto=title; Inizio pubblicazione=date; Fine pubblicazione=due
it Delibera=ref; Del=date; Argomento=title; Relatore=party
nl Regeling=title; CVDR-nummer=ref; Vastgesteld=date; Geldend vanaf=due
nl Stuknummer=ref; Onderwerp=title; Vergadering=date; Portefeuillehouder=party
sv Beteckning=ref; Rubrik=title; Antagen=date; Gäller från=due
no Forskrift=title; Id=ref; Kunngjort=date; Departement=officer
fi Pykälä=ref; Asia=title; Kokouspäivä=date; Toimielin=officer
pl Nr uchwały=ref; W sprawie=title; Z dnia=date; Status=status
pl Lp.=row; Pozycja=ref; Tytuł aktu=title; Data aktu=date; Data ogłoszenia=decided
cs Usnesení=ref; Věc=title; Schváleno=date; Účinnost=due; Předkladatel=party
ru Вид=type; Номер=ref; Дата принятия=date; Заголовок=title; Орган=officer
ru title=title; url=url; number=ref; date=date
el ΑΔΑ=ref; Θέμα=title; Ημερομηνία=date; Φορέας=officer
tr Karar No=ref; Karar Tarihi=date; Karar Özeti=title; Birim=officer
ja 議案番号=ref; 件名=title; 提出日=date; 議決日=decided; 結果=outcome
zh 文号=ref; 标题=title; 成文日期=date; 发布日期=decided; 有效性=status
id No=row; Nomor Peraturan=ref; Tahun=year; Tentang=title; Ditetapkan=date; Status=status`;
